RATE = 0.2


class Cart:
    def __init__(self):
        self.prices = []

    def add(self, price):
        self.prices.append(price)

    def total(self):
        """The sum of the prices, with tax."""
        return _tax(sum(self.prices)) if self.prices else 0


def _tax(amount):
    return amount * (1 + RATE)


def _discount(amount):
    return amount / 2
