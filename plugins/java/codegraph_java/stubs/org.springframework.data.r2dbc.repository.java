package org.springframework.data.r2dbc.repository;

interface R2dbcRepository<T, ID> extends org.springframework.data.repository.reactive.ReactiveCrudRepository<T, ID> {}
