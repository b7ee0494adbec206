"""Web, RPC and database frameworks that have no rules, so that an answer can say what it does not see."""

from codegraph.plugin import Framework

OTHERS = Framework(
    "others",
    "javascript",
    without_rules={
        "@adonisjs/core": "AdonisJS",
        "@feathersjs/feathers": "Feathers",
        "@hapi/hapi": "hapi",
        "@loopback/rest": "LoopBack",
        "@remix-run/node": "Remix",
        "@tanstack/react-start": "TanStack Start",
        "astro": "Astro",
        "elysia": "Elysia",
        "polka": "Polka",
        "restify": "restify",
        "routing-controllers": "routing-controllers",
        "sails": "Sails",
        "@apollo/server": "Apollo Server",
        "apollo-server": "Apollo Server",
        "apollo-server-express": "Apollo Server",
        "graphql-yoga": "GraphQL Yoga",
        "type-graphql": "TypeGraphQL",
        "@trpc/server": "tRPC",
        "socket.io": "Socket.IO",
        "@mikro-orm/core": "MikroORM",
        "@supabase/supabase-js": "Supabase",
        "bookshelf": "Bookshelf",
        "kysely": "Kysely",
        "mongodb": "MongoDB",
        "mongoose": "Mongoose",
        "objection": "Objection",
        "sequelize": "Sequelize",
    },
)
