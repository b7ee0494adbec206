package com.google.common.base;

class Preconditions { static <T> T checkNotNull(T value, Object... message); }
