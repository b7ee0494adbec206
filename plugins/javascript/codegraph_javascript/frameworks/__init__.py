"""What the frameworks and libraries of JavaScript mean, whether they are imported or required."""

from codegraph_javascript.frameworks import clients, databases, express, fastify, nest, node, schedules

FRAMEWORKS = (
    node.NODE,
    express.EXPRESS,
    fastify.FASTIFY,
    nest.NEST,
    schedules.CRON,
    clients.FETCH,
    clients.AXIOS,
    clients.SUPERTEST,
    databases.SQL,
)
