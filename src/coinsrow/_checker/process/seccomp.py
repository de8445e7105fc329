"""A seccomp filter: no network, and no way round the caps on a run. See seccomp(2)."""

import errno
import platform
import struct
import sys

_MACHINES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}  # AUDIT_ARCH_*
# Each system call has its number on those machines, in that order.
_REFUSED = {
    "socket": (41, 198),
    "bind": (49, 200),  # would let one of a pair of sockets take a name that others need
    "io_uring_setup": (425, 425),  # makes other calls, unfiltered
    "fallocate": (285, 47),  # takes any amount of disk at once
    # These hold memory that no process shows, or that outlives the run.
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "mount": (165, 40),
    "fsopen": (430, 430),
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "mq_open": (240, 180),
    # The kernel's keyrings outlive the run, and hold the user's secrets.
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
}
# These succeed and do nothing. So a run stays one process group, which one signal ends.
_IGNORED = {"setsid": (112, 157), "setpgid": (109, 154)}
_SOCKETPAIR = (53, 199)

# Classic BPF. An instruction is its code, how many to skip if true and if false, and its operand.
_Instruction = tuple[int, int, int, int]
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
# Offsets in struct seccomp_data. Both machines have an argument's low half first.
_NUMBER, _MACHINE, _FIRST_ARGUMENT, _SECOND_ARGUMENT = 0, 4, 16, 24
_ERRNO = 0x00050000
_ALLOW = (_RETURN, 0, 0, 0x7FFF0000)
_IGNORE = (_RETURN, 0, 0, _ERRNO)
_REFUSE = (_RETURN, 0, 0, _ERRNO | errno.EOPNOTSUPP)
_X32 = 1 << 30  # from here on, x86-64 numbers its calls a second time
_AF_UNIX, _SOCK_STREAM, _SOCK_SEQPACKET, _SOCK_TYPE_MASK = 1, 1, 5, 0xF


def system_call_filter() -> bytes:
    """Empty on a machine whose calls are not listed here."""
    if platform.machine() not in _MACHINES or sys.maxsize < 2**32:
        return b""
    column = list(_MACHINES).index(platform.machine())
    code: list[_Instruction] = [
        (_LOAD, 0, 0, _MACHINE),
        (_IF_EQUAL, 1, 0, _MACHINES[platform.machine()]),
        _REFUSE,
        (_LOAD, 0, 0, _NUMBER),
        (_IF_AT_LEAST, 0, 1, _X32),
        _REFUSE,
    ]
    for calls, result in ((_REFUSED, _REFUSE), (_IGNORED, _IGNORE)):
        for numbers in calls.values():
            code += [(_IF_EQUAL, 0, 1, numbers[column]), result]
    code += [(_IF_EQUAL, 1, 0, _SOCKETPAIR[column]), _ALLOW, *_connected_pairs_only()]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in code)


def _connected_pairs_only() -> list[_Instruction]:
    """Tools use a pair of sockets as a pipe. But a datagram may be sent to any address."""
    return [
        (_LOAD, 0, 0, _FIRST_ARGUMENT),
        (_IF_EQUAL, 1, 0, _AF_UNIX),
        _REFUSE,
        (_LOAD, 0, 0, _SECOND_ARGUMENT),
        (_AND, 0, 0, _SOCK_TYPE_MASK),
        (_IF_EQUAL, 2, 0, _SOCK_STREAM),
        (_IF_EQUAL, 1, 0, _SOCK_SEQPACKET),
        _REFUSE,
        _ALLOW,
    ]
