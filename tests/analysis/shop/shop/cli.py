from shop.cart import Cart
from shop.checkout import checkout
from shop.payments import CardGateway


def main():
    print(checkout(Cart(), CardGateway()))


if __name__ == "__main__":
    main()
