"""The judges' rules are imported by name, and harnesses are read from files."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

hiddenimports = collect_submodules("coinsrow._checker")
datas = collect_data_files("coinsrow._checker", include_py_files=True)
