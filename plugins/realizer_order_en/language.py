"""English, as the core sees it."""

from realizer_order.plugin import Language


class English(Language):
    name = "en"
    default_backend = "ranker"
