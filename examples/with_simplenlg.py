"""One line gives a SimpleNLG realiser natural order."""

from simplenlg import Lexicon, NLGFactory, Realiser

from realizer_order_en.adapters import adapt_simplenlg

lexicon = Lexicon.getDefaultLexicon()
factory, realiser = NLGFactory(lexicon), Realiser(lexicon)
realiser.setCommaSepPremodifiers(False)

table = factory.createNounPhrase("a", "table")
table.addPreModifier("wooden")
table.addPreModifier("old")
clause = factory.createClause("Mary", "buy", table)

print(realiser.realiseSentence(clause))
with adapt_simplenlg(realiser):
    print(realiser.realiseSentence(clause))
