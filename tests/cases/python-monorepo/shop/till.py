import settings

settings.post()  # calls: shop/settings.py::post; never: books/settings.py::post
