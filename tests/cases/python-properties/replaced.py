class Service:
    address: str

    def connect(self):
        return self.address  # references: replaced.py::Local.address; never: replaced.py::Letter.address


class Local(Service):
    @property
    def address(self): ...


class Letter:
    @property
    def address(self): ...
