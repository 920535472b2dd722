"""Masking stated scores, so that a network learns tone from words and not from "8/10"."""

import re

MASK = "#"

_WORD = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten"
    "|н[оу]ль|один|одн[ау]|дв[ае]|три|четыре|пять|шесть|семь|восемь|девять|десять"
    "|(?:единиц|единичк|двойк|тройк|троечк|четв[её]рк|пят[её]рк|шест[её]рк|сем[её]рк|восьм[её]рк"
    "|девятк|десятк)[ау]"
)
_HALF = r"(?: ?(?:1/2|½)|[ -]and[ -]a[ -]half| с половиной| с (?:плюсом|минусом)|\++|-(?= ))?"
_DIGITS = r"(?<![\w/])(?<!\d[.,:])\d{1,4}(?:[.,]\d{1,6})?"
_NUMBER = rf"(?:{_DIGITS}(?: ?[-–] ?\d\d?(?:[.,]\d)?)?|\b(?:{_WORD})\b){_HALF}"
_ROW = r"(?<![*★☆])[*★☆]{1,10}(?: ?(?:1/2|½|and a half))?"
_UNIT = r"(?:stars?\b(?! (?:wars|trek))|балл(?:а|ов)?\b|зв[её]зд(?:а|ы|у|очк[аиу]|очек)?\b)"
_ENDS = r"(?![\w/%]|[.,:]\d)"  # or it is part of a date, a time or a longer number
_TOP = rf"(?:(?:100|10|5|4)(?:\.0)?(?:-?т?и)?{_ENDS}|(?:ten|five|four|десяти|пяти)\b|[*★]{{4,10}})"
_OUT_OF = r"(?:out ?of|outta|из)(?: a)?(?: possible| возможных)?"
_VERDICT = (
    r"\b(?:(?:give|gave|giving|rate|rated|rating|vote|voted) (?:it|this(?: \w+)?) an? "
    r"|(?:rating|grade|score|vote|оценка)(?: is| of)? ?[:=—–-] ?"
    r"|my (?:rating|grade|score|vote) is (?:an? )?|оценка |(?:по)?ставлю )"
)
_FORMS = (
    rf"(?:{_NUMBER}|{_ROW})[ -]?(?:(?:{_UNIT}|points?) )?\(?{_OUT_OF}[ -]?{_TOP}(?: {_UNIT})?"
    rf"|(?:{_NUMBER}|{_ROW}) ?[/\\] ?(?:(?:100|10|5)(?:\.0)?{_ENDS}(?: {_UNIT})?|4 {_UNIT})"
    rf"|{_NUMBER}(?: {_UNIT})? (?:of|on) (?:10|ten){_ENDS}(?: {_UNIT})?"
    rf"|{_DIGITS}(?: (?!из )[^\W\d]+){{1,3}} {_OUT_OF} (?:10|ten|десяти){_ENDS}"  # "3 yawns"
    rf"|(?<!\bthe )(?<!\bits ){_NUMBER}[ -]?{_UNIT}"
    rf"|{_ROW} ?/ ?[*★]{{4,10}}|{_ROW} {_UNIT}|[★☆]{{2,10}}"
    rf"|(?P<kept>{_VERDICT})(?:10|\d)(?:[.,]\d)?{_HALF}{_ENDS}"
    rf"(?! ?[/\\*-]| (?:out|of|on|из|star|point|балл|зв))"
    r"|(?P<grade>\b(?:grade|rating): ?)(?-i:[A-DF])[+-]?(?![\w'])"
)
# Each form starts with a word or a star, and asking that first passes over most places.
_SCORE = re.compile(rf"(?=\b\w|[*★☆])(?:{_FORMS})", re.IGNORECASE)
# Every score holds one of these. Trying _SCORE only near them is several times faster.
_HINT = re.compile(
    r"[0-9*★☆]|of (?:a |possible )*(?:ten|five|four)|o(?:utta|n ten)| stars?\b|-star"
    r"|grade:|rating:| десяти| пяти| балл| зв[её]зд"
)
_REACH = 60


def mask_scores(text: str) -> str:
    """Replace each stated score by "#". Dates, fractions and "9/11" stay."""
    pieces, done = [], 0
    for start, end in _places(text):
        for score in _SCORE.finditer(text, start, end):
            pieces += [text[done : score.start()], score["kept"] or score["grade"] or "", MASK]
            done = score.end()
    return "".join(pieces) + text[done:]


def _places(text: str) -> list[list[int]]:
    """The stretches of `text` that may hold a score."""
    places: list[list[int]] = []
    # İ is the one letter whose lower case is longer, which would shift the offsets.
    for hint in _HINT.finditer(text.replace("İ", "I").lower()):
        if places and hint.start() - _REACH <= places[-1][1]:
            places[-1][1] = hint.end() + _REACH
        else:
            places.append([max(0, hint.start() - _REACH), hint.end() + _REACH])
    return places
