package com.baomidou.mybatisplus.extension.service.impl;

class ServiceImpl<M, T> implements com.baomidou.mybatisplus.extension.service.IService<T> { M baseMapper; M getBaseMapper(); }
