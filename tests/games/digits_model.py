"""The rules that BAGELS and PFB share."""

from itertools import permutations


def deal(chance, length=3, lowest=0):
    secret = ""
    while len(secret) < length:
        digit = str(lowest + int((10 - lowest) * next(chance)))
        secret += digit * (digit not in secret)
    return secret


def score(secret, guess):
    """Fermis and picos."""
    fermis = sum(a == b for a, b in zip(secret, guess, strict=True))
    return fermis, len(set(secret) & set(guess)) - fermis


def numbers(length=3, lowest=0):
    return ["".join(digits) for digits in permutations("0123456789"[lowest:], length)]


def solve(ask, candidates):
    """Always guess the lowest number that fits every clue so far. Gives the guesses."""
    guesses = []
    while True:
        guess = candidates[0]
        guesses.append(guess)
        clue = ask(guess)
        if clue == (len(guess), 0):
            return guesses
        candidates = [number for number in candidates if score(number, guess) == clue]
