<?php

Illuminate\Support\Facades\Route::delete('reports', 'App\Http\Controllers\UserController@update');
