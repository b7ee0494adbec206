class Settings:
    @property
    def timeout(self): ...


_settings = Settings()


def __getattr__(name):
    return getattr(_settings, name)
