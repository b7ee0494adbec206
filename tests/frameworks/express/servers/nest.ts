import { Controller, Get, MiddlewareConsumer, Module, Post, RequestMethod, UseGuards } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { note } from "./trace";

function scoped(req, res, next) { note("scoped"); next(); }
function audit(req, res, next) { note("audit"); next(); }
function session(req, res, next) { note("session"); next(); }
class Member { canActivate() { return note("canActivate") > 0; } }

@UseGuards(Member)
class Secured {}

@Controller("cats")
class Cats extends Secured {
  @Get(":id") byId() { note("byId"); }
  @Get("mine") mine() { note("mine"); }
  @Post() add() { note("add"); }
}

@Controller("health")
class Health {
  @Get() check() { note("check"); }
}

@Module({ controllers: [Cats, Health] })
class Root {
  configure(consumer: MiddlewareConsumer) {
    consumer.apply(audit).forRoutes({ path: "cats", method: RequestMethod.POST });
    consumer.apply(session).exclude({ path: "cats", method: RequestMethod.POST }).forRoutes(Cats);
  }
}

export async function create() {
  const app = await NestFactory.create(Root, { logger: false });
  app.setGlobalPrefix("api", { exclude: ["health"] });
  app.use("/api/cats", scoped);
  return (await app.init()).getHttpAdapter().getInstance();
}
