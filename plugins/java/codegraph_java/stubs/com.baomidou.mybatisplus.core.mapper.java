package com.baomidou.mybatisplus.core.mapper;

interface BaseMapper<T> { T selectById(Object id); T selectOne(Object... query); java.util.List<T> selectList(Object... query); }
