"""Run this once the package is installed: pip install ./examples/backend_package"""

from realizer_order import order
from realizer_order.conformance import check_backend

check_backend(
    "short-first", [(["wooden", "old"], "table"), (["enormous", "red", "shiny"], "box")]
)
print(order(["enormous", "red", "shiny"], head="box", backend="short-first"))
