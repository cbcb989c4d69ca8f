int test_effects(void)
{
    return 0;
}
