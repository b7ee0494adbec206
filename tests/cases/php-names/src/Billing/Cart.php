<?php
namespace App\Billing;

class Cart { function total() {} }

function tax() {}
