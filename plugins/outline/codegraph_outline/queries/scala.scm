(class_definition name: (_) @name) @definition.class
(object_definition name: (_) @name) @definition.object
(trait_definition name: (_) @name) @definition.interface
(enum_definition name: (_) @name) @definition.enum
(simple_enum_case name: (_) @name) @definition.constant
(full_enum_case name: (_) @name) @definition.class
(type_definition name: (_) @name) @definition.type
(function_definition name: (_) @name) @definition.function
(function_declaration name: (_) @name) @definition.function
(given_definition name: (_) @name) @definition.variable
(class_parameter name: (_) @name) @definition.field

(template_body
  [
    (val_definition pattern: (identifier) @name)
    (var_definition pattern: (identifier) @name)
    (val_declaration name: (_) @name)
    (var_declaration name: (_) @name)
  ] @definition.field)
(compilation_unit (val_definition pattern: (identifier) @name) @definition.variable)

; A method needs no brackets, so any member that is read may be called.
(field_expression field: (_) @name) @reference.call
(call_expression function: (identifier) @name) @reference.call
(generic_function function: (identifier) @name) @reference.call
(infix_expression operator: (identifier) @name) @reference.call
(instance_expression [(type_identifier) @name (generic_type type: (type_identifier) @name)]) @reference.class
