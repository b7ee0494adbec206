"""Web, RPC and database frameworks that have no rules, so that an answer can say what it does not see."""

from codegraph.plugin import Framework

OTHERS = Framework(
    "others",
    "csharp",
    without_rules={
        "System.Web.Mvc": "ASP.NET MVC 5",
        "System.Web.Http": "ASP.NET Web API 2",
        "System.ServiceModel": "WCF",
        "Microsoft.AspNetCore.SignalR": "SignalR",
        "Microsoft.AspNetCore.Components": "Blazor",
        "Microsoft.AspNetCore.OData": "OData",
        "Microsoft.Azure.Functions": "Azure Functions",
        "FastEndpoints": "FastEndpoints",
        "Grpc.Core": "gRPC for .NET",
        "HotChocolate": "Hot Chocolate",
        "ServiceStack": "ServiceStack",
        "Ardalis.Specification": "Ardalis.Specification",
        "LinqToDB": "LINQ to DB",
        "Marten": "Marten",
        "MongoDB.Driver": "MongoDB",
        "NHibernate": "NHibernate",
        "System.Data.Entity": "Entity Framework 6",
    },
)
