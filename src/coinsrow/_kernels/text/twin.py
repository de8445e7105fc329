"""Cuts counted games. The scanner serves as the tokenizer's twin."""

from coinsrow._kernels.contract import Integers


def cut_counted(numbers: Integers, start: int, unit: int, most: int) -> tuple[Integers, Integers]:
    coins: list[int] = []
    offsets = [0]
    while len(offsets) <= most and start < len(numbers):
        count, fraction = divmod(numbers[start], unit)
        if fraction or not 0 < count < len(numbers) - start:
            break
        coins += numbers[start + 1 : start + 1 + count]
        offsets.append(len(coins))
        start += 1 + count
    return coins, offsets
