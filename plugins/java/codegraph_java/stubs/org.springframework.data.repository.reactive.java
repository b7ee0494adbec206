package org.springframework.data.repository.reactive;

interface ReactiveCrudRepository<T, ID> extends org.springframework.data.repository.Repository<T, ID> {}
