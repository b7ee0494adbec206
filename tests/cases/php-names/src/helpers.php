<?php
define('VERSION', 2);
if (!function_exists('tax')) {
    function tax() {}
}
