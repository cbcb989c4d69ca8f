int test_walking(void);
int test_riding(void);
int test_camera(void);

int main(void)
{
    return test_walking() + test_riding() + test_camera() != 0;
}
