(class_declaration declaration_kind: "extension" name: (_) @name) @extension
(class_declaration declaration_kind: "struct" name: (_) @name) @definition.struct
(class_declaration declaration_kind: "enum" name: (_) @name) @definition.enum
(class_declaration name: (_) @name) @definition.class
(protocol_declaration name: (_) @name) @definition.interface
(typealias_declaration name: (type_identifier) @name) @definition.type
(enum_entry name: (simple_identifier) @name) @definition.constant

(function_declaration name: (simple_identifier) @name) @definition.function
(protocol_function_declaration name: (simple_identifier) @name) @definition.method
(init_declaration "init" @name) @definition.method
(deinit_declaration "deinit" @name) @definition.method
(subscript_declaration "subscript" @name) @definition.method

(class_body (property_declaration name: (pattern (simple_identifier) @name)) @definition.field)
(enum_class_body (property_declaration name: (pattern (simple_identifier) @name)) @definition.field)
(source_file (property_declaration name: (pattern (simple_identifier) @name)) @definition.variable)
(protocol_property_declaration name: (pattern (simple_identifier) @name)) @definition.field

(call_expression
  [
    (simple_identifier) @name
    (navigation_expression suffix: (navigation_suffix (simple_identifier) @name))
    (prefix_expression target: (simple_identifier) @name)
  ]) @reference.call
(constructor_expression constructed_type: (user_type (type_identifier) @name)) @reference.class
