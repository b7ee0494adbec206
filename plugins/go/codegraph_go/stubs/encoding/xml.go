package xml

type Marshaler interface{ MarshalXML(*Encoder, StartElement) error }
type Unmarshaler interface{ UnmarshalXML(*Decoder, StartElement) error }
