"""Web, RPC and database frameworks that have no rules, so that an answer can say what it does not see."""

from codegraph.plugin import Framework

OTHERS = Framework(
    "others",
    "go",
    without_rules={
        "github.com/astaxie/beego": "Beego",
        "github.com/beego/beego": "Beego",
        "github.com/cloudwego/hertz": "Hertz",
        "github.com/danielgtaylor/huma": "Huma",
        "github.com/emicklei/go-restful": "go-restful",
        "github.com/go-kratos/kratos": "Kratos",
        "github.com/gobuffalo/buffalo": "Buffalo",
        "github.com/gogf/gf": "GoFrame",
        "github.com/julienschmidt/httprouter": "httprouter",
        "github.com/kataras/iris": "Iris",
        "github.com/revel/revel": "Revel",
        "github.com/valyala/fasthttp": "fasthttp",
        "github.com/zeromicro/go-zero": "go-zero",
        "github.com/99designs/gqlgen": "gqlgen",
        "github.com/twitchtv/twirp": "Twirp",
        "net/rpc": "net/rpc",
        "entgo.io/ent": "Ent",
        "github.com/Masterminds/squirrel": "Squirrel",
        "github.com/go-pg/pg": "go-pg",
        "github.com/uptrace/bun": "Bun",
        "github.com/volatiletech/sqlboiler": "SQLBoiler",
        "go.mongodb.org/mongo-driver": "MongoDB",
        "xorm.io/xorm": "XORM",
    },
)
