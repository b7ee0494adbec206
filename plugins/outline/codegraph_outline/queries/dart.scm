(class_definition name: (_) @name) @definition.class
(mixin_declaration (identifier) @name) @definition.class
(extension_declaration name: (_) @name) @definition.class
(extension_type_declaration name: (_) @name) @definition.class
(enum_declaration name: (_) @name) @definition.enum
(enum_constant name: (_) @name) @definition.constant
(type_alias . (type_identifier) @name) @definition.type

; A body is the sibling of its signature.
((method_signature
  [
    (function_signature name: (_) @name)
    (getter_signature name: (_) @name)
    (setter_signature name: (_) @name)
    (operator_signature (binary_operator) @name)
    (constructor_signature (identifier) @name . (formal_parameter_list))
    (factory_constructor_signature (identifier) @name . (formal_parameter_list))
  ]) @definition.method . (function_body) @body)
([(function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)]
  @definition.function . (function_body) @body)
(declaration
  [
    (function_signature name: (_) @name)
    (getter_signature name: (_) @name)
    (setter_signature name: (_) @name)
    (constructor_signature (identifier) @name . (formal_parameter_list))
    (constant_constructor_signature (identifier) @name . (formal_parameter_list))
    (redirecting_factory_constructor_signature (identifier) @name . (formal_parameter_list))
  ]) @definition.method

(initialized_identifier_list (initialized_identifier . (identifier) @name) @definition.variable)
(static_final_declaration . (identifier) @name) @definition.constant

((identifier) @name @reference.call . (selector (argument_part)))
((selector (_ (identifier) @name @reference.call)) . (selector (argument_part)))
((cascade_selector (identifier) @name @reference.call) . (argument_part))
((unconditional_assignable_selector (identifier) @name @reference.call) . (selector (argument_part)))
(new_expression (type_identifier) @name) @reference.class
(const_object_expression (type_identifier) @name) @reference.class
