"""One change that breaks code in every way that `review` knows, beside look-alikes that it leaves whole.

`«old→new»` is an edit. A line that ends in `! reason` must be a certain break, and one in `? reason` a
possible one.
"""

import re

import pytest

SOURCES = {
    "py/lib.py": """\
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Callable
from pydantic import BaseModel, Field

class Ticket(BaseModel):
    «code: str→»
    «seat: int→place: int = Field(alias="seat")»

@dataclass
class Point:
    «x→left»: int

class Plain:
    def __init__(self, size):
        self.«size→_size» = size

class Store(ABC):
    @abstractmethod
    def get(self): ...
    «→@abstractmethod»
    def put(self): ...

def scale(factor: «int→str», times: «int→float» = 1): ...
«→async »def load() -> int: return 1
«→async »def ping(): print()
async def fetch(): ...
def hook(run: «object→Callable[..., int]»): ...
hook(scale)
«→def moved(): ...»
«def relay(): return fetch()→async def relay(): return await fetch()»
""",
    "py/use.py": """\
import asyncio, os
from py.lib import Plain, Point, Store, Ticket, load, ping, relay, scale

class Memory(Store):  # ! unimplemented
    def get(self): ...
class Partial(Store): ...
class Whole(Partial):
    def get(self): ...
    def put(self): ...

def build():
    Ticket(code="a")  # ! missing_member
    Ticket(seat=1)
    Point(x=1)  # ! missing_member
    Plain(size=1), Whole()
    Memory()  # ! unimplemented
    scale(2)  # ! argument_type
    scale(«2→"2"», 3)

def run():
    ping()  # ! not_awaited
    total = load()  # ! not_awaited
    asyncio.run(relay())
    return total

async def mended():
    return «→await »load()

def configure():
    «→os.environ["MAIL_HOST"]»  # ! new_variable
    «→os.environ["IN_COMPOSE"]»  # ? new_variable
    «→os.environ.get("MAIL_PORT")»
""",
    "py/mail.py": """\
def «send→deliver»(): ...
def main«→_»(): ...
«def moved(): ...→from py.lib import moved»
class User:
    «nickname→alias» = ""
    def «greet→hail»(self): ...
""",
    "py/test_mail.py": """\
from unittest.mock import patch
from py.mail import User
@patch("py.mail.send")  # ! missing_target
@patch("py.mail.moved")
@patch("py.notify.relay")  # ! missing_target
@patch.object(User, "greet")  # ! missing_target
def test_mail(send, moved, relay, greet): ...
""",
    "py/notify.py": """\
import outside
«from py.lib import relay→»
class Job(outside.Base):
    def «start→begin»(self): return 1
    «def stop(self): return 2→»
    def run(self):
        self.start()  # ! missing_member
        self.stop()  # ? missing_member
""",
    "rpc/shop.proto": """\
package shop;
service Till { rpc «Pay→Charge»(A) returns (A); rpc Ask(A) returns (A); }
""",
    "rpc/server.py": """\
import grpc, shop_pb2_grpc
class Till:
    def «Pay→Charge»(self, request, context): ...
    def Ask(self, request, context): ...
shop_pb2_grpc.add_TillServicer_to_server(Till(), grpc.server())
""",
    "rpc/client.py": """\
import shop_pb2_grpc
def buy(channel):
    shop_pb2_grpc.TillStub(channel).Ask(1)
    shop_pb2_grpc.TillStub(channel).Pay(1)  # ! missing_route
""",
    "web/Card.vue": """\
<script>
export default { props: { «title→heading»: String, size: Number«→, tone: { type: String, default: "" }» } }
</script>
""",
    "web/List.vue": """\
<script setup>
import Card from "./Card.vue"
</script>
<template>
<Card :size="1" />
<Card title="a" /> ! missing_member
</template>
""",
    "web/Typed.vue": """\
<script setup lang="ts">
function pad(text: string«→, width: number») {}
const «total→sum» = 1
«const spare = 2→»
pad("a")  // ! argument_mismatch
</script>
<template>
{{ total }} ! undefined_name
{{ spare }} ? undefined_name
{{ $route }}
</template>
""",
    "kt/Lib.kt": """\
package lib
fun «gross→brutto»() {}
fun net(«→rate: Int») {}
fun String.«shout→yell»() {}
«fun fail() {}→»
""",
    "kt/One.kt": """\
package lib
import outside.tools.*
fun one() {
    gross()  // ! undefined_name
    net()  // ! argument_mismatch
    "a".shout()  // ? undefined_name
}
""",
    "kt/Two.kt": """\
package lib
import outside.tools.*
import outside.more.*
«→import outside.checks.fail»
fun two() {
    gross()  // ? undefined_name
    fail()
}
""",
    "kt/Three.kt": """\
package lib
import outside.tools.*
import outside.more.*
fun three() {
    gross()  // ! undefined_name
    net()  // ! argument_mismatch
}
""",
    "py/compat.py": "«def quote(text): ...→from urllib.parse import quote»\n«def zip(): ...→»\nzip()\n",
    "py/links.py": "import urllib.parse\nfrom py import compat\ncompat.quote('a')\n",
    "java/a/Owner.java": """\
package a;
public class Owner {
    private String handle, surname, motto;
    «public String getInitials() { return null; }→»
    «public String getHandle() { return handle; }→»
    «public void setSurname(String text) {}→»
    «→@lombok.Getter »private String town;
    «public String getTown() { return town; }→»
}
""",
    "java/templates/owner.html": """\
<p th:text="${owner.initials}"> ! missing_target
<p th:text="${owner.handle}"> ? missing_target
<p th:text="${owner.surname} + ${owner.town}">
""",
    "setup.cfg": "[options.entry_points]\nconsole_scripts =\n    mail = 'py.mail:main'  # ! missing_target\n",
    "py/templates/user.html": """\
<p>nickname</p>
{{ user.nickname }} ! missing_target
{{ url_for('home') }} ! missing_target
""",
    "py/site.py": """\
from flask import Flask, render_template, url_for
site = Flask(__name__)
@site.get("/")
def «home→start»(): return render_template("user.html")
def link(): return url_for("home")  # ! missing_target
""",
    "compose.yml": "services: {app: {environment: {IN_COMPOSE: 1}}}\n",
    "api/app.py": """\
from fastapi import Depends, FastAPI
app = FastAPI()
def current_user(): ...
def current_admin(): ...
def timing(): ...

@app.post("/«signup→register»")
def signup(): ...
@app.«put→patch»("/profile")
def profile(): ...
@app.get("/orders"«, dependencies=[Depends(current_user)]→»)  # ! lost_guard
def orders(): ...
@app.get("/users", dependencies=[Depends(«current_admin→current_user»)])  # ? lost_guard
def users(): ...
@app.get("/items/«new→blank»")
def blank(): ...
@app.get("/open"«, dependencies=[Depends(current_user)]→»)  # codegraph: accept
def opened(): ...
@app.get("/health"«, dependencies=[Depends(timing)]→»)
def health(): ...
@app.get("/items/{«id→item»}")
def item(): ...
""",
    "web/page.js": """\
export const join = () => fetch("/signup", { method: "POST" })  // ! missing_route
export const save = () => fetch("/profile", { method: "PUT" })  // ! missing_route
export const read = () => fetch("/items/3")
export const start = () => fetch("/items/new")  // ! missing_route
export const other = () => fetch("/elsewhere")
""",
    "go.mod": "module shop\n",
    "go/lib.go": """\
package lib
type Store interface { Get() int«→; Put()» }
type Sizer interface { Size() «int→string» }
type Memory struct{}
type Disk struct{}
type Meters int
func (Memory) Get() int { return 1 }
func (Memory) Size() int { return 1 }
func (Disk) Get() int { return 1 }
func (Disk) Put() {}
func Exists() «bool→(bool, error)» { return true«→, nil» }
func Keep(s Store) {}
func Walk(n «int→string», by «int→Meters») {}
""",
    "go/use.go": """\
package lib
var _ Sizer = (*Memory)(nil)  // ! wrong_type
func open() Store {
	return &Memory{}  // ! wrong_type
}
func use(m Memory) {
	Keep(m)  // ! argument_type
	Keep(Disk{})
	ok := Exists()  // ! result_count
	if Exists() {}  // ! result_count
	ok«→, _» = Exists()
	Exists()
	Walk(1, 2)  // ! argument_type
	Walk(«1→"a"», 2)
}
""",
    "go/rpc.pb.go": """\
// Code generated by protoc. DO NOT EDIT.
package lib
type Base struct{}
func (Base) Pay() {}
""",
    "go/till.go": """\
package lib
type Till struct{ Base }
func (Till) «Pay→Charge»() {}
func serve(t Till) { t.Pay() }  // ! missing_member
""",
    "go/web.go": """\
package lib
import ("net/http"; "github.com/some/config")
type Page struct{}
func (Page) «ServeHTTP→Serve»(w http.ResponseWriter, r *http.Request) {}
func (Page) Flush() {}
var _ http.Handler = Page{}  // ! wrong_type
var _ http.Flusher = Page{}
func listen(port «int→string», size «int→int64») {}
func start() {
	listen(config.Port, config.Size)  // ! argument_type
}
""",
    "java/a/Lib.java": """\
package a;
public class Lib implements org.other.Marker {
    «public→private» int count;
    «public→protected» void hook() {}
    «public →»void near() {}
    public void take(«int→String» n) {}
    public void widen(«int→long» n) {}
    public «int→String» size() { return «1→""»; }
    public void «close→shut»() {}
    public interface Task { void run(); «→void stop();» «→default void rest() {}» }
    public static class Plain { public void take(«int→String» n) {} }
    class Inner { int own() { return count; } }
}
class Neighbour { void go(Lib lib) { lib.near(); lib.hook(); } }
""",
    "java/b/Use.java": """\
package b;
import a.Lib;
class Use {
    void go(Lib lib) {
        lib.count = 1;  // ! inaccessible
        lib.hook();  // ! inaccessible
        lib.near();  // ! inaccessible
        lib.take(1);  // ! argument_mismatch
        new Lib.Plain().take(1);  // ! argument_type
        lib.widen(1);
        int size = lib.size();  // ! wrong_type
        new Lib.Task() { public void run() {} };  // ! unimplemented
    }
}
class Child extends Lib {
    void go() { hook(); }
    @Override public void close() {}  // ! overrides_nothing
}
class Job implements Lib.Task { public void run() {} }  // ! unimplemented
abstract class Base implements Lib.Task { public void stop() {} }
class Done extends Base { public void run() {} }
""",
    "ts/lib.tsx": """\
export interface Store { get(): number; «→put(): void;» «→rest?(): void» }
export interface Options { size: number; «→colour: string» }
export class Vault { «→private »key = 1 }
export enum Mode { A }
function «Menu→Menus»() {}
export { Menu }  // ! undefined_name
export function paint(options: Options) {}
export function patch(options: Partial<Options>) {}
export function take(n: «number→string», mode: «number→Mode») {}
export «→async »function isReady() { return true }
export function Button(props: { «loading→busy»?: boolean }) { return <b /> }
""",
    "ts/use.tsx": """\
import { Button, Store, Vault, isReady, paint, patch, take } from "./lib"
class Memory implements Store { get() { return 1 } }  // ! unimplemented
class Disk implements Store { get() { return 1 }; put = () => {} }
export function use() {
  new Vault().key  // ! inaccessible
  paint({ size: 1 })  // ! argument_type
  patch({ size: 2 })
  take(1, 0)  // ! argument_type
  take(«1→"1"», 0)
  if (isReady()) {}  // ! not_awaited
  isReady()  // ? not_awaited
  return <Button loading />  // ! missing_member
}
""",
}
EXPECTED = {
    (path, number, found[1], found[2])
    for path, text in SOURCES.items()
    for number, line in enumerate(text.split("\n"), 1)
    if (found := re.search(r"([!?]) (\w+)$", line))
}


@pytest.fixture(scope="module")
def review(edited_repo):
    return edited_repo(SOURCES).review()


def test_each_break_is_found_and_nothing_else(review):
    marks = {"exact": "!", "possible": "?"}
    found = {(hit.file, hit.line, marks[hit.confidence], hit.reason) for hit in review.broken}
    assert not found ^ EXPECTED, f"missed: {sorted(EXPECTED - found)}, extra: {sorted(found - EXPECTED)}"


def test_a_break_says_what_is_wrong(review):
    assert {hit.detail for hit in review.broken} >= {
        "POST /signup is now POST /register",
        "GET /orders no longer runs current_user",
        "Memory does not fit Store, for want of Put",
        "Exists gives 2, and this takes 1",
        "Lib.Task.stop",
    }
