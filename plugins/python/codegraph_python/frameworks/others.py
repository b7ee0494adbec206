"""Web, RPC and database frameworks that have no rules, so that an answer can say what it does not see."""

from codegraph.plugin import Framework

OTHERS = Framework(
    "others",
    "python",
    without_rules={
        "aiohttp.web": "aiohttp",
        "bottle": "Bottle",
        "cherrypy": "CherryPy",
        "falcon": "Falcon",
        "litestar": "Litestar",
        "ninja": "Django Ninja",
        "pyramid": "Pyramid",
        "quart": "Quart",
        "sanic": "Sanic",
        "starlette.applications": "Starlette",
        "tornado.web": "Tornado",
        "connexion": "Connexion",
        "chalice": "Chalice",
        "ariadne": "Ariadne",
        "graphene": "Graphene",
        "strawberry": "Strawberry",
        "thrift": "Thrift",
        "xmlrpc.server": "XML-RPC",
        "beanie": "Beanie",
        "mongoengine": "MongoEngine",
        "peewee": "Peewee",
        "piccolo": "Piccolo",
        "pony.orm": "Pony",
        "pymongo": "PyMongo",
        "motor": "Motor",
        "tortoise": "Tortoise ORM",
    },
)
