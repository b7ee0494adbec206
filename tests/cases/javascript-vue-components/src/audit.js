export default { methods: { audit() {} } };
