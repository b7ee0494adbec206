import os
import sqlite3

from flask import Blueprint, Flask, request

app = Flask(__name__)
posts = Blueprint("posts", __name__, url_prefix="/posts")


def connect():
    return sqlite3.connect(os.environ["BLOG_DB"])


@posts.before_request
def check_token():
    if "token" not in request.cookies:
        raise PermissionError


@posts.get("/<int:id>")
def show(id):
    return connect().execute("SELECT body FROM post WHERE id = ?", (id,)).fetchone()


@posts.get("/search")
def search():
    return find(request.args["title"])


def find(title):
    query = f"SELECT id FROM post WHERE title = '{title}'"
    return connect().execute(query).fetchall()


@app.cli.command("reset")
def reset():
    connect().execute("DELETE FROM post")


app.register_blueprint(posts, url_prefix="/api/posts")
