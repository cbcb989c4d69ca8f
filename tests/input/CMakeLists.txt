app_test(input SUITES input)
