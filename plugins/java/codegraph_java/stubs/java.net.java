package java.net;

final class URI implements Comparable<URI>, java.io.Serializable { URL toURL(); String getPath(); static URI create(String s); }
final class URL implements java.io.Serializable { URI toURI(); String getPath(); String toExternalForm(); java.io.InputStream openStream(); }
