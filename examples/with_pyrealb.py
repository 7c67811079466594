"""One line gives pyrealb natural order, in both of its notations."""

from pyrealb import NP, VP, A, D, N, Pro, S, V, det, loadEn, mod, root

from realizer_order_en.adapters import adapt_pyrealb, pin

loadEn()
adapter = adapt_pyrealb()

sentence = S(
    Pro("I").g("f"), VP(V("buy").t("ps"), NP(D("a"), A("wooden"), A("old"), N("table")))
)
print(sentence.realize())
print(root(N("box"), det(D("a")), mod(A("red")), mod(A("big"))).realize())
print(pin(NP(D("the"), A("red"), A("big"), N("box"))).realize())

adapter.undo()
print(sentence.realize())
