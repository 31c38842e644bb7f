import unicodedata


def folded(text: str) -> str:
    """Without case or accents, so that "sao" finds "São" on every database."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in text if not unicodedata.combining(letter))
    return text.casefold()
