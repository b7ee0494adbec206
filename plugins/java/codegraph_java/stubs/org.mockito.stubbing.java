package org.mockito.stubbing;

interface Stubber { <T> T when(T mock); Stubber doReturn(Object... a); Stubber doThrow(Object... a); Stubber doNothing(); }
