package org.springframework.data.jpa.repository;

import org.springframework.data.domain.*;

interface JpaRepository<T, ID> extends org.springframework.data.repository.ListCrudRepository<T, ID> {
    <S extends T> S saveAndFlush(S entity); T getReferenceById(ID id); java.util.List<T> findAll(Sort sort); Page<T> findAll(Pageable page);
}
