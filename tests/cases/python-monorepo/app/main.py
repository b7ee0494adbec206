import settings  # unresolved: settings
from ledger import post


def run():
    post()  # calls: books/src/ledger/__init__.py::post; never: shop/settings.py::post
    settings.post()  # never: books/settings.py::post; never: shop/settings.py::post
