"""What people call the columns of a word list. Model-labelled, and all in lower case."""

import unicodedata

from riddler.words.entries import LONGEST_ENTRY, tidy


def _names(text: str) -> frozenset[str]:
    return frozenset(name.strip() for name in text.casefold().split(","))


OF_WORDS = _names(
    """word, words, wordlist, word list, headword, lemma, term, terms, vocabulary, vocab, spelling,
    spellings, spelling word, spelling words, spelling list, vocabulary word, sana, sanat, hakusana,
    sanalista, ord, wort, wörter, vokabel, vokabeln, mot, mots, palabra, palabras, palavra, parola,
    parole, woord, woorden, słowo, kelime, kelimeler, sözcük, λέξη, λέξεις, слово, слова"""
)

OF_OTHER_THINGS = _names(
    """#, no, no., nr, nro, id, number, rank, count, frequency, freq, length, level, grade, week,
    date, score, points, difficulty, pos, part of speech, word class, class, type, category, topic,
    theme, group, tag, tags, gender, definition, meaning, description, hint, clue, example,
    sentence, example sentence, note, notes, comment, comments, pronunciation, sanaluokka, selitys,
    merkitys, wortart, bedeutung, définition, definición, anlam, tür, σημασία, значение,
    часть речи"""
)

TOTALS = _names("total, totals, grand total, sum, yhteensä, summa, summe, gesamt, toplam, итого")

# Values that mark a column as labels even where the table is too short for them to repeat.
LABELS = _names(
    """noun, verb, adjective, adverb, pronoun, preposition, conjunction, interjection, determiner,
    article, numeral, adj, adv, pron, prep, conj, substantiivi, verbi, adjektiivi, adverbi,
    substantiv, nomen, adjektiv, nom, verbe, adjectif, der, die, das, le, la, yes, no, true, false,
    easy, medium, hard"""
)


def key(cell: str) -> str:
    """`cell` as headings are compared: without case, quotes, underscores or a colon."""
    text = unicodedata.normalize("NFC", tidy(cell[:LONGEST_ENTRY])).replace("İ", "i")
    return " ".join(text.casefold().replace("_", " ").removesuffix(":").split())
