import unicodedata


def folded(text: str) -> str:
    """Without case, accents or apostrophes, so that "sao" finds "São" on every database."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in text if not unicodedata.combining(letter))
    return text.casefold().replace("'", "").replace("’", "")
