// Tests reach the code under test through these, so their types matter to which tests call what.
package org.mockito;

class ArgumentMatchers {
    static <T> T eq(T value); static <T> T same(T value); static <T> T any(); static <T> T any(Class<T> type); static <T> T isA(Class<T> type);
    static String anyString(); static int anyInt(); static long anyLong(); static double anyDouble(); static boolean anyBoolean();
    static <T> T argThat(ArgumentMatcher<T> matcher);
}
interface ArgumentMatcher<T> { boolean matches(T argument); }
class ArgumentCaptor<T> { T capture(); T getValue(); java.util.List<T> getAllValues(); static <S> ArgumentCaptor<S> forClass(Class<S> type); }
interface InOrder { <T> T verify(T mock, Object... mode); }
class Mockito extends ArgumentMatchers {
    static <T> T mock(Class<T> type, Object... settings); static <T> T spy(T object); static <T> T spy(Class<T> type);
    static <T> T verify(T mock, Object... mode); static InOrder inOrder(Object... mocks);
    static org.mockito.stubbing.Stubber doReturn(Object... a); static org.mockito.stubbing.Stubber doThrow(Object... a);
    static org.mockito.stubbing.Stubber doAnswer(Object answer); static org.mockito.stubbing.Stubber doNothing();
    static org.mockito.stubbing.Stubber doCallRealMethod();
}
class BDDMockito extends Mockito {
    interface Then<T> { T should(Object... a); }
    static <T> Then<T> then(T mock);
}
