"""Korean particles, which change with the last sound of the word before them."""

import re
import unicodedata

PARTICLES = ("은/는", "이/가", "을/를", "과/와", "으로/로", "이고/고", "이라/라", "이면/면")

_RIEUL = 8  # ㄹ among the 27 final consonants of a Hangul syllable
_DIGITS = "영일이삼사오육칠팔구"
_LETTER_NAMES = {"L": "엘", "M": "엠", "N": "엔", "R": "알"}
_UNITS = {
    "%p": "트",
    "%": "트",
    "㎡": "터",
    "m²": "터",
    "℃": "씨",
    "°": "도",
    "kg": "램",
    "mm": "터",
    "cm": "터",
}
_ENGLISH_ENDINGS = (
    (r"(l|le)$", "일"),
    (r"(m|n|ng|[aeiou][mn]e|ype|ck|[^aeiou][aeiou]p|[ck]et|[db]it)$", "인"),
)


def particle_for(word: str, pair: str) -> str:
    """The member of `pair`, such as "이/가", that follows `word`."""
    after_consonant, after_vowel = pair.split("/")
    final = (ord(_last_syllable(word)) - ord("가")) % 28
    return after_vowel if final == 0 or (final == _RIEUL and pair == "으로/로") else after_consonant


def _last_syllable(word: str) -> str:
    """A Hangul syllable that ends as `word` does when it is read aloud."""
    # A closing aside is not read for the particle: 거래금액(만원)은.
    word = re.sub(r"(?<=\S)\s*[(\[][^()\[\]]*[)\]]\W*$", "", unicodedata.normalize("NFC", word))
    word = word.rstrip(" ”’\"'.)]?!_")
    if not word:
        return "가"
    if "가" <= word[-1] <= "힣":
        return word[-1]
    if word[-1] in "0123456789":
        return _DIGITS[int(word[-1])]  # 십, 백, 천 and 만 end in a consonant, as 영 does
    for unit, syllable in _UNITS.items():
        if word.endswith(unit):
            return syllable
    if re.search(r"(?<![A-Za-z])([A-Z]{1,4}|[a-z])$", word):
        return _LETTER_NAMES.get(word[-1].upper(), "가")
    return next((sound for ending, sound in _ENGLISH_ENDINGS if re.search(ending, word.lower())), "가")
