class Engine:
    def start(self): ...


def build():
    return globals()["Engine"]()
