# shellcheck shell=bash
# What `run` and `platforms` share. Both call these from the project's root.

step() { printf '\n== %s\n' "$1"; }

# clean_copy FOLDER: the project's files, without anything that a build has left
clean_copy() {
    mkdir -p "$1"
    git ls-files -z --cached --others --exclude-standard |
        tar --null --ignore-failed-read -T - -cf - | tar -xf - -C "$1"
}

# wheel_setting KEY: from [tool.cibuildwheel], an item a line; a table gives NAME=VALUE
wheel_setting() {
    python3 -I - "$1" <<'END'
import sys, tomllib
with open("pyproject.toml", "rb") as file:
    setting = tomllib.load(file)["tool"]["cibuildwheel"][sys.argv[1]]
if isinstance(setting, dict):
    setting = [f"{name}={value}" for name, value in setting.items()]
print(setting if isinstance(setting, str) else "\n".join(setting))
END
}

# wheel_tests FOLDER [ARGUMENT...]: the test step of a wheel job, with $TEST_PATH as its PATH
wheel_tests() {
    local sources variables command
    mapfile -t sources < <(wheel_setting test-sources)
    mapfile -t variables < <(wheel_setting test-environment)
    command=$(wheel_setting test-command)
    rm -rf "$1"
    mkdir "$1"
    cp -r --parents "${sources[@]}" "$1"
    env -C "$1" "${variables[@]}" PATH="$TEST_PATH" /bin/sh -c "$command \"\$@\"" sh "${@:2}"
}
