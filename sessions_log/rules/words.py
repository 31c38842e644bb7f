import unicodedata


def folded(text: str) -> str:
    """The text without case, accents or apostrophes, so "sao" finds "São" on any database."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in text if not unicodedata.combining(letter))
    return text.casefold().replace("'", "").replace("’", "")
