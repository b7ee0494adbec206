import json


class Gateway:
    def charge(self, amount): ...


class CardGateway(Gateway):
    def charge(self, amount):
        return json.dumps({"amount": amount})
