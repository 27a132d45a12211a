while read -r verb _; do
  case $verb in
    sweeplab) echo ready stubborn ;;
    turn) echo "open $1 $1" ;;
    *) echo ok ;;
  esac
done
