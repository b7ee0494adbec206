function total(n) {
  if (n > 9) {
    return idle() + briefIdle();
  }
  return brief();
}

const brief = () => 1;

const briefIdle = () => 2;

function idle() {
  return 3;
}

module.exports = { total };
