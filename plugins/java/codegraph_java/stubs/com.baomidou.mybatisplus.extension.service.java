package com.baomidou.mybatisplus.extension.service;

interface IService<T> { T getById(Object id); T getOne(Object... query); java.util.List<T> list(Object... query); }
