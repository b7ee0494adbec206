"""Web, RPC and database frameworks that have no rules, so that an answer can say what it does not see."""

from codegraph.plugin import Framework

OTHERS = Framework(
    "others",
    "java",
    without_rules={
        "com.linecorp.armeria": "Armeria",
        "io.helidon.webserver": "Helidon",
        "io.javalin": "Javalin",
        "io.micronaut.http": "Micronaut",
        "io.vertx.ext.web": "Vert.x",
        "org.apache.struts2": "Struts",
        "org.apache.wicket": "Wicket",
        "com.vaadin.flow": "Vaadin",
        "play.mvc": "Play",
        "spark": "Spark",
        "graphql": "GraphQL Java",
        "org.springframework.graphql": "Spring for GraphQL",
        "org.apache.dubbo": "Dubbo",
        "org.apache.thrift": "Thrift",
        "com.baomidou.mybatisplus": "MyBatis-Plus",
        "com.mongodb": "MongoDB",
        "com.querydsl": "Querydsl",
        "io.ebean": "Ebean",
        "io.quarkus.hibernate.orm.panache": "Panache",
        "org.jdbi": "Jdbi",
        "org.jooq": "jOOQ",
        "org.springframework.data.mongodb": "Spring Data MongoDB",
        "org.springframework.data.r2dbc": "Spring Data R2DBC",
    },
)
