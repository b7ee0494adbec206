package org.springframework.data.jpa.repository;

import java.util.*;
import org.springframework.data.domain.*;
import org.springframework.data.jpa.domain.Specification;

interface JpaRepository<T, ID> extends org.springframework.data.repository.ListCrudRepository<T, ID> {
    <S extends T> S saveAndFlush(S entity); T getReferenceById(ID id); List<T> findAll(Sort sort); Page<T> findAll(Pageable page);
    T getById(ID id); T getOne(ID id); <S extends T> List<S> saveAllAndFlush(Iterable<S> entities);
    void deleteAllInBatch(Object... entities); void deleteAllByIdInBatch(Iterable<ID> ids); void deleteInBatch(Iterable<T> entities);
}
interface JpaSpecificationExecutor<T> {
    Optional<T> findOne(Specification<T> spec); List<T> findAll(Specification<T> spec); Page<T> findAll(Specification<T> spec, Pageable page);
    List<T> findAll(Specification<T> spec, Sort sort); long count(Specification<T> spec); boolean exists(Specification<T> spec);
}
