<?php

use App\Http\Controllers\{PhotoController, UserController};
use Illuminate\Support\Facades\Route;

Route::get('/', fn () => view('home'))->name('home');
Route::match(['put', 'post'], 'users/{user}/', [UserController::class, 'update'])->middleware('auth', 'throttle:9');
Route::post('/ping', UserController::class);

Route::middleware(['auth'])->prefix('admin')->name('admin.')->group(function () {
    Route::resource('photos', PhotoController::class)->except(['create', 'edit']);
    Route::group(['prefix' => '/teams/{team}', 'middleware' => 'verified'], function () {
        Route::apiResource('categories.photos', PhotoController::class)->only('show');
        Route::controller(UserController::class)->group(function () {
            Route::get('users/{page?}', 'index')->name('users')->withoutMiddleware('auth');
        });
    });
    require __DIR__ . '/reports.php';
});
