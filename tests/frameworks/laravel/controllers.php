<?php

namespace App\Http\Controllers;

class UserController
{
    function index() {}
    function update() {}
    function __invoke() {}
}

class PhotoController
{
    function index() {}
    function store() {}
    function show() {}
    function update() {}
    function destroy() {}
}
