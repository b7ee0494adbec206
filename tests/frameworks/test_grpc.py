"""gRPC and Connect: servers and clients in each language, with no generated code but Go's."""

import codegraph

PROTO = """
syntax = "proto3";
package shop.v1;
// service Ghost { rpc Haunt(A) returns (A); }
message A { string service = 1; string rpc = 2; }
service Cart {
  rpc GetCart(A) returns (A) {
    option (google.api.http) = { get: "/v1/{name=users/*/cart}" additional_bindings { post: "/v1/carts:get" body: "*" } };
  }
  rpc Watch(A) returns (stream A);
  rpc Empty(A) returns (A) {}
}
service Mail { rpc Send(A) returns (A); }
service Ads { rpc GetAds(A) returns (A); }
service Pay { rpc Charge(A) returns (A); }
service Rates { rpc Convert(A) returns (A); }
"""

FILES = {
    "shop.proto": PROTO,
    "go.mod": "module shop\n",
    "pb/cart.go": """
        package pb
        type UnimplementedCartServer struct{}
        func (UnimplementedCartServer) Empty() {}
        type MailClient interface{ Send() }
        func RegisterCartServer(server, implementation any) {}
    """,
    "main.go": """
        package main
        import ("shop/pb"; "google.golang.org/grpc"; "connectrpc.com/connect"; gen "example.org/gen")
        type cart struct { pb.UnimplementedCartServer; mail pb.MailClient; pigeon pigeon }
        func (c *cart) GetCart() { c.mail.Send() }
        func (c *cart) Watch() { c.pigeon.Send(); gen.NewAdsClient(nil).GetAds() }
        type pigeon struct{}
        func (pigeon) Send() {}
        type rates struct{}
        func (rates) Convert() {}
        func login() {}
        func audit() {}
        func main() {
            server := grpc.NewServer(grpc.ChainUnaryInterceptor(login), grpc.StreamInterceptor(audit))
            pb.RegisterCartServer(server, &cart{})
            gen.NewRatesHandler(rates{}, connect.WithInterceptors(connect.UnaryInterceptorFunc(login)))
        }
    """,
    "mail.py": """
        import shop_pb2_grpc
        class Mailer(shop_pb2_grpc.MailServicer):
            def __init__(self, channel):
                self.pay = shop_pb2_grpc.PayStub(channel)
            def Send(self, request, context):
                self.pay.Charge(request)
        def serve(server):
            shop_pb2_grpc.add_MailServicer_to_server(Mailer(None), server)
    """,
    "src/main/java/shop/Banners.java": """
        package shop;
        class Banners extends AdsGrpc.AdsImplBase {
            private RatesGrpc.RatesBlockingStub rates;
            public void getAds(Object request, Object observer) { rates.withDeadlineAfter(1, null).convert(request); }
        }
    """,
    "pay.js": """
        const proto = require("@grpc/grpc-js").loadPackageDefinition(null).shop.v1;
        function charge(call, done) {}
        function serve(server) { server.addService(proto.Pay.service, { charge }); }
        function convert() { new proto.Rates("host").convert({}); }
    """,
    "page.ts": """
        import { createClient } from "@connectrpc/connect";
        import { Cart } from "@buf/shop";
        const client = createClient(Cart, null);
        export function show() { client.getCart({}); }
        export function decoy(other: any) { other.getCart({}); }
    """,
}


def test_procedures_are_routes_and_clients_reach_them(build, table):
    graph = build(FILES)
    assert table(graph) == {
        "RPC /shop.v1.Cart/GetCart GetCart": ["login"],
        "GET /v1/{name=users/*/cart} GetCart": ["login"],
        "POST /v1/carts:get GetCart": ["login"],
        "RPC /shop.v1.Cart/Watch Watch": ["audit"],
        "RPC /shop.v1.Rates/Convert Convert": ["login"],
        "RPC /shop.v1.Mail/Send Send": [],
        "RPC /shop.v1.Ads/GetAds getAds": [],
        "RPC /shop.v1.Pay/Charge charge": [],
    }
    assert graph.endpoint("GET /v1/users/7/cart").route.handler.name == "GetCart"
    assert {
        (effect.symbol.name, effect.text.removeprefix("/shop.v1.")) for effect in graph.effects("request")
    } == {
        ("show", "Cart/GetCart"),
        ("GetCart", "Mail/Send"),
        ("Watch", "Ads/GetAds"),
        ("Send", "Pay/Charge"),
        ("getAds", "Rates/Convert"),
        ("convert", "Rates/Convert"),
    }
    assert "show" in {hit.symbol.name for hit in graph.callers("pay.js::charge", depth=None)}


def test_options_that_a_caller_passes_on_give_one_route_with_its_interceptors(build):
    main = """
        package main
        import ("connectrpc.com/connect"; gen "example.org/gen")
        type rates struct{}
        func (rates) Convert() {}
        func login() {}
        func register(options ...connect.HandlerOption) { gen.NewRatesHandler(rates{}, options...) }
        func main() { register(connect.WithInterceptors(connect.UnaryInterceptorFunc(login)), connect.WithReadMaxBytes(1)) }
    """
    (route,) = build({"shop.proto": PROTO, "go.mod": "module shop\n", "main.go": main}).routes()
    assert ([each.name for each in route.middleware], route.confidence) == (["login"], "exact")


def test_an_edit_of_the_proto_file_is_noticed(tmp_path):
    (tmp_path / "mail.py").write_text(
        "class M:\n    def Send(self): ...\npb.add_MailServicer_to_server(M(), s)\n"
    )
    graph = codegraph.index(tmp_path, cache=False)
    assert not graph.routes()
    for package in ("shop.v1", "post"):
        (tmp_path / "shop.proto").write_text(PROTO.replace("shop.v1", package))
        graph.refresh()
        assert [route.path for route in graph.routes()] == [f"/{package}.Mail/Send"]


def test_a_new_procedure_reaches_its_old_caller_and_no_other_file(tmp_path):
    proto = "package post; service Mail { rpc Send(A) returns (B); %s }"
    (tmp_path / "post.proto").write_text(proto % "")
    (tmp_path / "recall.py").write_text("import pb\ndef undo(): pb.MailStub().Recall()\n")
    (tmp_path / "other.py").write_text("def other(): print()\n")
    graph = codegraph.index(tmp_path, cache=False)
    for more, requests in (("rpc Recall(A) returns (B);", ["/post.Mail/Recall"]), ("", [])):
        (tmp_path / "post.proto").write_text(proto % more)
        assert graph.refresh().resolved == ("recall.py",)
        assert [effect.text for effect in graph.effects()] == requests
