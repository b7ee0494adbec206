package org.springframework.data.domain;

interface Slice<T> extends Iterable<T> { java.util.List<T> getContent(); java.util.stream.Stream<T> stream(); }
interface Page<T> extends Slice<T> { <U> Page<U> map(java.util.function.Function<T, U> f); }
