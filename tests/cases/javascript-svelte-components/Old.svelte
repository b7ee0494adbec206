<script context="module">
  export function preload() {}
</script>

<script>
  export let label;
</script>

{label} <!-- references: Old.svelte::label -->
